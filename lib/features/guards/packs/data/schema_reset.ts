import { names } from "../../../../base/lists.ts";
import { defineRule } from "../../rule.ts";

const programs = names(`
  prisma drizzle-kit supabase knex sequelize sequelize-cli typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm
  mikro-orm ace db-migrate payload alembic flask manage.py django-admin django yoyo airflow rails rake hanami
  artisan sail console doctrine doctrine-migrations phinx yii spark wp drush mix ef dotnet-ef flyway liquibase mvn mvnw
  gradle gradlew diesel sqlx sea-orm-cli goose migrate dbmate atlas soda buffalo sqitch dropdb pg_dropcluster
  pg_restore mysqladmin mariadb-admin mongorestore mongoimport etcdctl curl
  graphile-migrate convex aerich sql-migrate tern loco neo4j-admin sqlite-utils influx edgedb gel celery`);

export const schemaReset = defineRule({
  id: "schema-reset",
  severity: "halt-and-report",
  why: "Migrations bring back a database's tables, but not their rows.",
  concerns: {
    programs,
    everyday: [
      { programs: "curl", pattern: /:8123|:9200|_delete_by_query/ },
      { programs: "mvn mvnw gradle gradlew", pattern: /flyway|dropall/ },
    ],
    packageScripts: true,
  },
  fixtures: {
    clean: ["npx prisma migrate status", "RAILS_ENV=test bin/rails db:drop"],
    flagged: ["npx prisma migrate reset --force", "php artisan migrate:fresh", "dropdb shop"],
    unknown: ['dropdb "$DATABASE"'],
  },
  async judge(action) {
    const { findReset } = await import("./resets.ts");
    return findReset(action, programs);
  },
});
