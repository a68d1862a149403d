export function turnedOn(flags: string[], file: string): string {
  return `Belay turned on ${
    flags.join(", ")
  } in ${file}, as your Belay settings ask. That applies from the next start.`;
}

export function leftOff(flags: string[], file: string): string {
  return `Your Belay settings ask for ${
    flags.join(", ")
  }, which you switched off in ${file}. Belay leaves that as it is.`;
}
