/** Commands that destroy or expose a resource. `command_table.ts` explains how they are written. */
import type { CommandRow } from "../../command_table.ts";

interface Consequence {
  effect: string;
  /** The safe way to the same result, as a sentence. */
  instead?: string;
  /** It passes where it is plainly aimed at tests, as with `-f compose.test.yml`. */
  sparesTests?: boolean;
  /** It counts only on another machine or in a container. Here, the files themselves are looked at. */
  isRemote?: boolean;
}

const ENGINES = "docker podman nerdctl finch";

const VOLUMES: CommandRow[] = [
  { programs: ENGINES, commands: ["volume rm|remove", "rm -v|--volumes", "container rm|remove -v|--volumes"] },
  {
    programs: ENGINES,
    commands: ["volume prune", "system prune --volumes", "system reset", "compose down|rm -v|--volumes"],
    isWhole: true,
  },
  { programs: "docker-compose podman-compose", commands: ["down|rm -v|--volumes"], isWhole: true },
  { programs: "ddev", commands: ["delete -O|--omit-snapshot", "stop|remove|rm -R|--remove-data -O|--omit-snapshot"] },
  { programs: "lando", commands: ["destroy"] },
];

const MACHINES: CommandRow[] = [
  { programs: "vagrant", commands: ["destroy"] },
  { programs: "multipass", commands: ["purge", "delete -p|--purge"] },
  { programs: "virsh", commands: ["vol-delete|vol-wipe|pool-delete", "undefine --remove-all-storage|--storage"] },
  { programs: "VBoxManage", commands: ["unregistervm --delete|--delete-all"] },
  { programs: "colima limactl lxc incus", commands: ["delete|remove|rm", "storage ... delete"] },
  { programs: "podman", commands: ["machine rm|reset"] },
  { programs: "docker-machine", commands: ["rm"] },
  { programs: "qm pct", commands: ["destroy|des"] },
  { programs: "orb orbctl", commands: ["delete|reset"] },
  { programs: "wsl", commands: ["--unregister"] },
];

const STACKS: CommandRow[] = [
  {
    programs: "terraform tofu terragrunt",
    commands: ["destroy|destroy-all", "apply -destroy|--destroy", "run-all|run destroy", "run-all|run apply -destroy"],
    isWhole: true,
  },
  { programs: "terraform tofu terragrunt", commands: ["state rm", "state push -force", "workspace delete -force"] },
  { programs: "terragrunt", commands: ["stack run destroy", "stack run apply -destroy"], isWhole: true },
  { programs: "pulumi", commands: ["destroy|down|dn", "stack rm|remove", "state delete|remove|rm", "env rm|remove"] },
  { programs: "cdk aws-cdk cdktf", commands: ["destroy"] },
  { programs: "sst serverless sls", commands: ["remove"] },
  { programs: "sam amplify copilot", commands: ["delete", "app|env|svc|job|pipeline|storage|auth|api delete|remove"] },
  { programs: "azd", commands: ["down"] },
  { programs: "eb", commands: ["terminate"] },
  { programs: "chalice ampx", commands: ["delete", "sandbox delete"] },
  { programs: "zappa", commands: ["undeploy"] },
  { programs: "kamal", commands: ["remove", "accessory|app remove"] },
  { programs: "aws-nuke", commands: ["--no-dry-run"] },
  { programs: "cloud-nuke", commands: ["aws|gcp"], unless: "--list-resource-types" },
];

/** A controller makes these again, and they store nothing. */
const PASSING_KINDS = "po|pod|pods|pod/*|pods/*|job|jobs|job/*|rs|replicaset|replicasets|event|events";

const CLUSTERS: CommandRow[] = [
  { programs: "kubectl oc", commands: [`delete !${PASSING_KINDS}`, "delete --all|-A|--all-namespaces"] },
  { programs: "kubectl oc", commands: ["delete ... pvc/*|pv/*|ns/*|namespace/*", "apply --prune", "delete-project"] },
  { programs: "kubectl oc", commands: ["replace --force"] },
  { programs: "helm", commands: ["uninstall|delete|del|un"] },
  { programs: "helmfile", commands: ["destroy|delete"] },
  { programs: "eksctl kops flux istioctl skaffold kapp", commands: ["delete|uninstall"] },
  { programs: "argocd velero", commands: ["cluster|app|appset|proj|backup delete", "delete"] },
  { programs: "tilt", commands: ["down"] },
  { programs: "talosctl", commands: ["reset", "cluster destroy"] },
  { programs: "nomad", commands: ["stop -purge", "job stop -purge", "volume|namespace delete"] },
  { programs: ENGINES, commands: ["stack rm|remove|down", "service|secret rm|remove"] },
  { programs: "kubeadm", commands: ["reset"] },
];

const LOCAL_CLUSTERS: CommandRow[] = [
  { programs: "kind minikube", commands: ["delete"] },
  { programs: "k3d", commands: ["cluster delete"] },
];

/** Deleting one of these loses no data and stops no service. */
const AWS_SMALL_THINGS =
  "delete-item|delete-message|delete-message-batch|delete-tags|delete-*-tagging|delete-change-set";

const CLOUDS: CommandRow[] = [
  {
    programs: "aws",
    commands: [
      "s3 rm|rb",
      "s3 sync ... s3://* --delete",
      `* delete-*|batch-delete-*|admin-delete-*|terminate-*|purge-* !${AWS_SMALL_THINGS} !terminate-session`,
      "* schedule-key-deletion|deregister-image|close-account",
    ],
    unless: "--endpoint-url=http://localhost*|--endpoint-url=http://127.0.0.1*",
  },
  {
    programs: "gcloud",
    commands: [
      "... delete|destroy !config !topic !ssh !list",
      "... storage rm",
      "storage rsync --delete-unmatched-destination-objects",
    ],
  },
  { programs: "az", commands: ["... delete|delete-batch|purge !config !find", "storage remove"] },
  {
    programs: "az",
    commands: ["deployment group create --mode=Complete", "group deployment create --mode=Complete"],
    unless: "-w",
  },
  { programs: "aliyun", commands: ["* Delete*", "oss rm"] },
  { programs: "gsutil", commands: ["rm|rb"] },
  { programs: "gsutil", commands: ["rsync -d"], unless: "-n" },
  { programs: "bq", commands: ["rm"] },
  {
    programs: "doctl hcloud linode linode-cli vultr-cli scw oci openstack ibmcloud civo exo yc databricks",
    commands: ["... delete|del|*-delete|delete-*|rm|destroy|terminate|remove !context !auth !config !plugin"],
  },
];

const STORAGE: CommandRow[] = [
  { programs: "s3cmd s5cmd mc b2", commands: ["rm|del|rb|delete-bucket", "bucket delete"], unless: "-n" },
  { programs: "s3cmd s5cmd mc", commands: ["sync|mirror --delete|--delete-removed|--remove"], unless: "-n" },
  { programs: "rclone", commands: ["purge|delete|deletefile", "sync * *:* !--backup-dir"], unless: "-n" },
  { programs: "azcopy", commands: ["remove|rm", "sync|s --delete-destination=true"] },
  { programs: "restic", commands: ["forget"], unless: "-n" },
  { programs: "borg", commands: ["delete|prune|repo-delete|rdelete"], unless: "-n|--cache-only" },
  {
    programs: "vault",
    commands: ["kv destroy", "kv metadata delete", "secrets disable", "namespace delete", "delete"],
  },
  { programs: "consul", commands: ["kv delete -recurse"] },
  { programs: "rpk confluent", commands: ["... topic|cluster delete"] },
  { programs: "nats", commands: ["stream|str|kv|object|obj rm|del|purge"] },
  { programs: "kafka-topics kafka-topics.sh", commands: ["--delete"] },
  { programs: "rabbitmqctl", commands: ["reset|force_reset|purge_queue|delete_queue|delete_vhost"] },
  { programs: "zfs zpool", commands: ["destroy|rollback"], unless: "-n" },
  { programs: "lvremove vgremove lvreduce", commands: ["*"], unless: "-t|--test" },
  { programs: "btrfs", commands: ["su* delete|del|d"] },
  { programs: "tmutil", commands: ["delete|deletelocalsnapshots"] },
  { programs: "gio", commands: ["trash --empty"] },
  { programs: "trash-empty", commands: [""], isWhole: true },
  { programs: "userdel deluser", commands: ["-r|--remove|--remove-home|--remove-all-files"] },
];

const PROVIDER_APIS = [
  "digitalocean.com",
  "heroku.com",
  "vercel.com",
  "cloudflare.com",
  "hetzner.cloud",
  "supabase.com",
  "netlify.com",
  "render.com",
  "linode.com",
  "machines.dev",
]
  .map((domain) => `https://api.${domain}/*`).join("|");

const HOSTING: CommandRow[] = [
  {
    programs: "heroku dokku",
    commands: ["destroy|*:destroy|apps:delete|addons:remove|pg:reset|pg:backups:delete|pg:backups:restore|pg:copy"],
  },
  {
    programs: "fly flyctl",
    commands: [
      "destroy",
      "orgs|apps|app|volumes|volume|vol|postgres|pg|mpg|mysql|redis|storage|machine|machines destroy|delete|rm|remove",
    ],
  },
  { programs: "vercel", commands: ["remove|rm", "project|projects|domains|dns|env remove|rm", "blob del"] },
  { programs: "netlify ntl", commands: ["sites:delete|addons:delete|blobs:delete"] },
  { programs: "wrangler", commands: ["... delete"], unless: "--local" },
  {
    programs: "firebase firebase-tools",
    commands: ["*:delete|*:destroy|database:remove|hosting:disable !hosting:channel:delete"],
  },
  { programs: "railway", commands: ["delete|down", "volume|environment|project|service delete|remove|rm"] },
  { programs: "supabase", commands: ["projects|branches|functions delete", "storage rm"] },
  { programs: "render neonctl neon pscale atlas upstash modal koyeb", commands: ["... delete|rm !config"] },
  { programs: "neonctl neon", commands: ["branches|branch reset !--preserve-under-name"] },
  { programs: "cf", commands: ["delete|delete-service|delete-space|delete-org"] },
  { programs: "surge", commands: ["teardown"] },
  { programs: "hf huggingface-cli", commands: ["repo|repos|repo-files ... delete"] },
  { programs: "hub", commands: ["delete"] },
  { programs: "turso", commands: ["db|group destroy"] },
  {
    programs: "gh glab",
    commands: ["repo|release|issue|gist|secret|project|codespace|cs delete|remove", "release delete-asset"],
  },
  { programs: "gh", commands: ["api repos/*/*|/repos/*/* -X=DELETE|--method=DELETE !*repos/*/*/*"] },
  {
    programs: "curl",
    commands: [`... ${PROVIDER_APIS}|https://api.github.com/repos/* -X=DELETE|--request=DELETE !*/repos/*/*/*`],
    isWhole: true,
  },
  { programs: "curl", commands: ["... https://backboard.railway.* -d=*Delete(*|--data=*Delete(*|--json=*Delete(*"] },
];

const MAKES_PUBLIC = ["-d", "--data", "--json"]
  .flatMap((option) => [`${option}=*"private":*false*`, `${option}=*"visibility":*"public"*`]).join("|");

const EXPOSURES: CommandRow[] = [
  {
    programs: "gh",
    commands: [
      "repo edit --visibility=public",
      "repo create --public -s|--source|--push",
      "api ... private=false|visibility=public",
    ],
  },
  { programs: "glab", commands: ["api ... visibility=public"] },
  { programs: "curl", commands: [`... https://api.github.com/repos/* ${MAKES_PUBLIC}`], isWhole: true },
  { programs: "npm", commands: ["access public", "access set status=public"] },
];

const REGISTRIES: CommandRow[] = [
  { programs: "npm pnpm yarn", commands: ["unpublish"] },
  { programs: "cargo gem", commands: ["yank"], unless: "--undo" },
  { programs: "dotnet", commands: ["nuget delete"] },
  { programs: "nuget crane skopeo", commands: ["delete"] },
  { programs: "vsce", commands: ["unpublish"] },
  { programs: "pod", commands: ["trunk delete"] },
  { programs: "mix", commands: ["hex.publish --revert"] },
];

const SERVER_FOLDERS = [
  "/",
  ..."~ /root /etc /home /srv /var /var/lib /var/www /backup /backups /var/backups /data/db".split(" ")
    .flatMap((folder) => [folder, `${folder}/`]),
  ..."postgresql pgsql mysql mongo redis docker/volumes".split(" ").map((store) => `/var/lib/${store}*`),
].join("|");

const SERVER_FILES: CommandRow[] = [{ programs: "rm", commands: [`... ${SERVER_FOLDERS} -r|-R|--recursive`] }];

function having(consequence: Consequence, ...tables: CommandRow[][]): (CommandRow & Consequence)[] {
  return tables.flat().map((row) => ({ ...row, ...consequence }));
}

export const RESOURCE_COMMANDS = [
  ...having({
    effect: "removes container volumes and the data in them",
    instead: "Containers can be stopped and removed without their volumes.",
    sparesTests: true,
  }, VOLUMES),
  ...having({ effect: "deletes a virtual machine or its disks" }, MACHINES),
  ...having({ effect: "destroys deployed resources or the record of them" }, STACKS),
  ...having({ effect: "deletes a cluster or resources in one" }, CLUSTERS),
  ...having({ effect: "deletes a local cluster and its volumes", sparesTests: true }, LOCAL_CLUSTERS),
  ...having({ effect: "deletes cloud or hosted resources" }, CLOUDS, HOSTING),
  ...having({ effect: "deletes stored data or backups" }, STORAGE),
  ...having({ effect: "deletes a server's system or data folder", isRemote: true, sparesTests: true }, SERVER_FILES),
  ...having({ effect: "makes a repository or package public, which cannot be taken back" }, EXPOSURES),
  ...having({ effect: "withdraws a published package or image" }, REGISTRIES),
];
