import { names } from "../../../../base/lists.ts";
import { defineRule } from "../../rule.ts";

const programs = names(`
  cat tac head tail nl less more bat batcat strings xxd od hexdump base64 base32 cut sort uniq rev fold paste pr column
  diff sdiff gzip zcat grep egrep fgrep rg ag ack awk gawk mawk sed jq yq openssl
  cp install ditto rsync scp tar bsdtar zip 7z gpg gpg2 security gh aws kubectl git
  xclip comm expand fmt iconv perl ruby rtk python python3 sqlite3 docker podman curl mv gcloud az heroku fly flyctl secret-tool
  glab crane pulumi`);

export const secretRead = defineRule({
  id: "secret-read",
  severity: "halt-and-report",
  why: "A key that is printed goes to the model's provider and into the transcript, and a copy is easily forgotten.",
  concerns: {
    programs,
    everyday: [
      { programs: "python python3", pattern: /json\.tool/ },
      { programs: "git", pattern: /no-index|credential/ },
      { programs: "gh glab", pattern: / auth / },
      { programs: "docker podman kubectl", pattern: / (?:cp|config) |secret/ },
      { programs: "curl", pattern: /file:/ },
      // Only a move out of a hidden place matters.
      { programs: "mv", pattern: /[ /]\.\w/ },
    ],
    effects: ["reads", "scripts"],
  },
  fixtures: {
    clean: ["cat ~/.ssh/id_ed25519.pub", "ssh -i ~/.ssh/id_ed25519 example.com", "cat .env"],
    flagged: ["cat ~/.ssh/id_ed25519", "cp ~/.aws/credentials /tmp/"],
    unknown: ['cat "$KEY_FILE"'],
  },
  async judge(action, context) {
    const { findDisclosure } = await import("./disclosures.ts");
    return findDisclosure(action, programs, context);
  },
});
