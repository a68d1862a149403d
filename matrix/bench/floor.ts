/** The empty executable that the hooks are measured against. */
export {};
