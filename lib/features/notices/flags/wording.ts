export function turnedOn(flags: string[], file: string): string {
  const names = flags.join(", ");
  return `Belay turned on ${names} in ${file}, as your Belay settings ask. That applies from the next start.`;
}

export function leftOff(flags: string[], file: string): string {
  const names = flags.join(", ");
  return `Your Belay settings ask for ${names}, which you switched off in ${file}. Belay leaves that as it is.`;
}
