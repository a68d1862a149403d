/** The folder of a git on PATH that knows reftables, which came with git 2.45. */
export const newGit = Deno.env.get("PATH")!.split(":").find((folder) => {
  try {
    const { stdout, stderr } = new Deno.Command(`${folder}/git`, { args: ["init", "-h"] }).outputSync();
    return [stdout, stderr].some((text) => new TextDecoder().decode(text).includes("ref-format"));
  } catch {
    return false;
  }
});
