/**
 * Paths as a command spells them. The path library would drop `link/..` and a final `/` or `.`, and each of those
 * changes which file the system opens.
 */

/** `path`, from `cwd` if it is relative. */
export function anchored(cwd: string, path: string): string {
  return path.startsWith("/") ? path : `${cwd}/${path}`;
}

export function childOf(folder: string, name: string): string {
  return folder.endsWith("/") ? folder + name : `${folder}/${name}`;
}
