const EXTENSION = /\.(?:x?html?|s?css|sass|less|styl|svg|[jt]sx|vue|svelte|astro|mdx)(?![\w.-])/;

/** A quick test of a command or patch, before the cost of working out what it writes. */
export function mentionsVisualFile(text: string): boolean {
  return EXTENSION.test(text.toLowerCase());
}

export function isVisualFile(path: string): boolean {
  return mentionsVisualFile(/\.\w+$/.exec(path)?.[0] ?? "");
}
