/** What a harness offers a subagent: skills, and a choice of model. */

/** Patterns for skill folders, in which `*` stands for any one name. */
export interface SkillFolders {
  /** Relative to the session's folder, and to each above it in the project. */
  project: string[];
  /** Relative to the harness's own folder. */
  config: string[];
  /** Relative to the home folder. */
  home: string[];
}

export interface Delegation {
  skillFolders: SkillFolders;
  /** Finds, in a skill's path, the plugin whose name goes in front of the skill's. */
  pluginInPath?: RegExp;
  /** The tool that loads a skill, where a link to it in the message does not. */
  skillTool?: string;
  /** The only models that the spawn tool takes, where it has a fixed list. */
  models?: string[];
}
