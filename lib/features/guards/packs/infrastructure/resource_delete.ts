import { names } from "../../../../base/lists.ts";
import { defineRule } from "../../rule.ts";

const programs = names(`
  docker podman nerdctl docker-compose podman-compose ddev lando vagrant multipass virsh VBoxManage colima limactl lxc incus
  finch docker-machine qm pct orb orbctl wsl chalice ampx zappa kamal aws-nuke cloud-nuke
  terraform tofu terragrunt pulumi cdk aws-cdk cdktf sst serverless sls sam amplify copilot azd eb
  kubectl oc helm helmfile eksctl kops kind k3d minikube kubeadm argocd flux velero istioctl skaffold kapp tilt talosctl nomad
  aws gcloud az gsutil bq doctl hcloud linode-cli vultr-cli scw oci openstack ibmcloud civo linode exo yc databricks aliyun
  s3cmd s5cmd mc rclone azcopy b2 restic borg vault kafka-topics kafka-topics.sh rabbitmqctl consul rpk confluent nats
  heroku fly flyctl vercel netlify ntl wrangler firebase firebase-tools railway render supabase neonctl neon pscale turso atlas dokku
  upstash modal koyeb cf surge hf huggingface-cli hub gh glab curl npm pnpm yarn cargo gem dotnet nuget crane skopeo vsce pod mix
  zfs zpool lvremove vgremove lvreduce btrfs tmutil gio trash-empty userdel deluser rm`);

export const resourceDelete = defineRule({
  id: "resource-delete",
  severity: "halt-and-report",
  why: "What lives in a volume, a cloud or a registry is in no checkpoint, and others may depend on it.",
  concerns: {
    programs,
    everyday: [
      { programs: "docker podman nerdctl docker-compose", pattern: / (?:rm|remove|prune|reset|down)\b/ },
      { programs: "rm", pattern: / \/(?:etc|srv|var|backup|data)| (?:(?:~|\/home|\/root)\/?|\/)\*?(?: |$)/ },
      { programs: "kubectl", pattern: /delete|prune|replace/ },
      { programs: "gh glab", pattern: /delete|remove|public|private/ },
      { programs: "curl", pattern: /https:\/\/(?:api|backboard)\./ },
      { programs: "npm pnpm yarn", pattern: /unpublish|access/ },
      { programs: "cargo gem dotnet mix", pattern: /yank|delete|revert/ },
    ],
    packageScripts: true,
  },
  fixtures: {
    clean: ["docker compose down", "terraform plan -destroy", "kubectl delete namespace shop --dry-run=client"],
    flagged: ["docker compose down -v", "terraform destroy", "gh repo edit --visibility public"],
    unknown: ['docker volume rm "$VOLUME"'],
  },
  async judge(action) {
    const { findResourceLoss } = await import("./resources.ts");
    return findResourceLoss(action, programs);
  },
});
