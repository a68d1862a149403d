/** What a scenario file imports. */
export { runTask } from "./build.ts";
export type { Column } from "./columns.ts";
export { DIST, MATRIX_CACHE, REPOSITORY } from "./folders.ts";
export type { Model, Script } from "./model.ts";
export type { Scenario } from "./scenario.ts";
export type { Session, Turn } from "./session.ts";
export type { Stage } from "./stage.ts";
