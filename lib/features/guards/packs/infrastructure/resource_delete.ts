import { names } from "../../concerns.ts";
import { defineRule } from "../../rule.ts";

const programs = names(`
  docker podman nerdctl docker-compose podman-compose ddev lando vagrant multipass virsh VBoxManage colima limactl lxc incus
  terraform tofu terragrunt pulumi cdk aws-cdk cdktf sst serverless sls sam amplify copilot azd eb
  kubectl oc helm helmfile eksctl kops kind k3d minikube kubeadm argocd flux velero
  aws gcloud az gsutil bq doctl hcloud linode-cli vultr-cli scw oci openstack ibmcloud civo
  s3cmd s5cmd mc rclone azcopy b2 restic borg vault kafka-topics kafka-topics.sh rabbitmqctl
  heroku fly flyctl vercel netlify ntl wrangler firebase firebase-tools railway render supabase neonctl neon pscale turso atlas dokku
  gh glab curl npm pnpm yarn cargo gem dotnet nuget crane skopeo
  zfs zpool lvremove vgremove btrfs tmutil`);

export const resourceDelete = defineRule({
  id: "resource-delete",
  severity: "halt-and-report",
  why: "What lives in a volume, a cloud or a registry is in no checkpoint, and others may depend on it.",
  concerns: { programs },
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
