/** Other names of the same program: GNU's on a Mac, the kinds of awk, and those with a version. */
const ALIAS = /^(?:g(rm|cp|mv|ln|sed|tar|find|xargs|timeout|install)|[gmn](awk)|(python|perl|ruby|php|lua)[\d.]+)$/;

export function plainName(program: string): string {
  return program.replace(ALIAS, "$1$2$3");
}
