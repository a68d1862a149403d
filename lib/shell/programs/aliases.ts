/** Other names of the same program: GNU's on a Mac, the kinds of awk, and those with a version. */
const ALIAS =
  /^(?:g(rm|rmdir|unlink|shred|cp|mv|ln|mkdir|touch|truncate|tee|dd|sed|sort|patch|tar|find|xargs|env|nice|nohup|stdbuf|time|timeout|install)|[gmn](awk)|(python|perl|ruby|php|lua)[\d.]+)$/;

export function plainName(program: string): string {
  return program.replace(ALIAS, "$1$2$3");
}
