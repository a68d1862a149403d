import type { CommandRow } from "../../command_table.ts";

/** Commands that print a stored secret. */
export const SECRET_PRINTERS: CommandRow[] = [
  { programs: "gpg gpg2", commands: ["--export-secret-keys|--export-secret-key|--export-secret-subkeys"] },
  { programs: "security", commands: ["dump-keychain|export", "find-*-password -w|-g"] },
  { programs: "gh glab", commands: ["auth token", "auth status -t|--show-token"] },
  { programs: "aws", commands: ["configure export-credentials", "configure get *secret_access_key|*session_token"] },
  {
    programs: "aws",
    commands: ["secretsmanager get-secret-value|batch-get-secret-value", "ssm get-parameter* --with-decryption"],
  },
  { programs: "gcloud", commands: ["auth ... print-*-token", "secrets versions access"] },
  { programs: "az", commands: ["account get-access-token", "keyvault secret show"] },
  { programs: "heroku fly flyctl crane", commands: ["auth:token", "auth token"] },
  { programs: "secret-tool", commands: ["lookup|search"] },
  {
    programs: "kubectl",
    commands: [
      "config view --raw|--flatten",
      "get secret|secrets|secret/*|secrets/* -o=yaml|-o=json|--output=yaml|--output=json",
    ],
  },
  { programs: "pulumi", commands: ["stack|config --show-secrets"] },
  { programs: "git", commands: ["credential fill"] },
];
