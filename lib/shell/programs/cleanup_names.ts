/** Whether the name of a script or task says that it clears something away, as `make clean` and `db:reset` do. */
export function suggestsCleanup(name: string): boolean {
  return /(?:^|[\W_])(?:(?:dist|real)?clean(?:up)?|clobber|mrproper|purge|wipe|nuke|reset|destroy)(?:$|[\W_])/.test(
    name.toLowerCase(),
  );
}

/** Whether a program that is known only by its name may destroy files. A shell script may do anything. */
export function soundsDestructive(program: string): boolean {
  return /\.(?:ba|z)?sh$|^mkfs/.test(program) || suggestsCleanup(program);
}
