import { join } from "@std/path/posix";
import { realPath } from "../../base/folders.ts";
import { findRepository } from "../../base/repository.ts";
import { readConfig } from "../config/file.ts";
import { parseJson } from "../config/json.ts";
import type { ProjectFolders, RepositoryRules } from "../parts/setup.ts";
import { listAt } from "../payload.ts";

/** A rule for all of Belay's commands, or for the one that runs the checks. */
const COVERS_DONE = /belay(?: done)?:\*$/;

/** Approvals are kept in the user's folder, under the repository's main checkout. */
function approvalsOf({ config, project }: ProjectFolders) {
  const location = realPath(findRepository(project)?.mainRoot ?? project);
  const file = { path: join(config, "permissions-config.json"), allowsComments: true };
  return { file, at: ["locations", location, "tool_approvals"] };
}

export const repositoryRules: RepositoryRules = {
  alsoAllows: "It matches only the start of a line, so whatever follows such a command, as after &&, runs unasked too.",

  write(site, { programs, allowed, bare }) {
    const patterns = [...bare, ...allowed.map((words) => `${words}:*`)];
    const commandIdentifiers = programs.flatMap((program) => patterns.map((pattern) => `${program} ${pattern}`));
    return { ...approvalsOf(site), items: [{ kind: "commands", commandIdentifiers }] };
  },

  allowChecks(site) {
    const { file, at } = approvalsOf(site);
    return listAt(parseJson(file, readConfig(file.path)), ...at)
      .flatMap((approval) => listAt(approval, "commandIdentifiers"))
      .some((identifier) => COVERS_DONE.test(String(identifier)));
  },
};
