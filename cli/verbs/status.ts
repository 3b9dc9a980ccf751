import { CLIENT_IDS, CLIENT_STEPS, type ClientId } from "../../worker/agents/connecting.ts";
import type { Moment } from "../../worker/api/tools/moment.ts";
import { plural } from "../../worker/language/plural.ts";
import { callerOf } from "../caller.ts";
import type { Server, Setting } from "../clients/clients.ts";
import { momentIn } from "../clients/hook.ts";
import { clientHere, connectedHome, isInstalled } from "../clients/installed.ts";
import { causeOf, writtenInFile } from "../clients/settings-file.ts";
import { commandLine } from "../clients/shell.ts";
import { faultOf } from "../clients/trial.ts";
import { hostStatus } from "../host/status.ts";
import type { Invocation } from "../invocation.ts";
import type { Verb } from "../verb.ts";
import { modelLine } from "./model.ts";

interface Connection {
  client: ClientId;
  state: "connected" | "broken" | "not connected" | "not installed";
  remark?: string;
}

export const verb: Verb = {
  details:
    "It reads every stored byte, and runs what connect wrote into each client's settings and the login item, and exits with 1 if anything is damaged or no longer works.",
  async run(invocation) {
    const [notebook, caller] = [await invocation.notebook(), callerOf(invocation)];
    const damage = await notebook.checkLog();
    const [{ total }, project, sync, model, host, clients] = await Promise.all([
      notebook.notes({ limit: 0, includePrivate: true }),
      notebook.projectOf(caller),
      notebook.lastSync(),
      notebook.model({ check: true }),
      hostStatus(invocation),
      Promise.all(CLIENT_IDS.map((id) => connectionOf(id, invocation))),
    ]);
    const tight = await rulesLeftOut(invocation, clients);
    const name = project.isMade ? project.name : (caller.checkout?.name ?? project.name);
    const general = project.onlyRules ? "only the rules among the notes" : "all notes";
    const link = project.namesake && commandLine(["carryover", "link", project.namesake], "sh");
    const rows = [
      ["Home", `${invocation.home} (${plural(total, "note")})`],
      ...damage.map((line) => ["Damage", line]),
      [
        "Project",
        name === null
          ? "none"
          : `${name} (${plural(project.notes, "note")}, and ${general} without a project)`,
      ],
      ["", link && `There is a project “${project.namesake}” already. To use it here, run ${link}`],
      ...tight.map(({ client, count }) => [
        "Rules",
        `yours alone do not fit a chat's start${client ? ` in ${CLIENT_STEPS[client].title}` : ""}: ${count} are left out. Retract or shorten some, or raise carryover connect --tokens`,
      ]),
      ["Team", project.team && `${plural(project.team.notes, "note")} in .carryover/`],
      ...(project.team?.faults ?? []).map((fault) => ["", `left out: ${fault}`]),
      [
        "Sync",
        sync
          ? `${sync.place}, last ${sync.syncedAt ? new Date(sync.syncedAt).toLocaleString() : "never"}`
          : "not set up; see carryover sync --help",
      ],
      ["", sync?.error ?? sync?.warning],
      ["Model", modelLine(model)],
      ...host.rows,
      ...clients.map(({ client, state, remark }) => [
        CLIENT_STEPS[client].title,
        remark ? `${state}: ${remark}` : state,
      ]),
    ];
    return {
      text: rows.flatMap(([label = "", value]) => (value ? label.padEnd(16) + value : [])).join("\n"),
      json: {
        home: invocation.home,
        notes: total,
        damage,
        project: name,
        rulesLeftOut: tight,
        team: project.team,
        couldLink: project.namesake,
        sync,
        model,
        ...host.json,
        clients,
      },
      failed: damage.length > 0 || host.failed || clients.some(({ state }) => state === "broken"),
    };
  },
};

/** For each connected client at its own size, or at the usual one. */
async function rulesLeftOut(
  invocation: Invocation,
  clients: Connection[],
): Promise<{ client?: ClientId; count: number }[]> {
  const connected = clients.flatMap(({ client, state }) => (state === "connected" ? client : []));
  const found = [];
  for (const client of connected.length > 0 ? connected : [undefined]) {
    const callers = [{ caller: callerOf({ ...invocation, agent: client }), files: [] }];
    const start = { ...momentIn(client ?? "claude-code", {}), callers } as Moment;
    found.push({ client, count: (await (await invocation.notebook()).atMoment(start)).rulesLeftOut ?? 0 });
  }
  return found.filter(({ count }) => count > 0);
}

async function connectionOf(client: ClientId, invocation: Invocation): Promise<Connection> {
  const here = clientHere(client, invocation);
  const connect = `Run carryover connect ${client}`;
  const entries: (Setting & { written?: Server | string })[] = [];
  for (const setting of here.settings.filter(({ kind }) => kind !== "rule")) {
    try {
      entries.push({ ...setting, written: writtenInFile(setting) });
    } catch (error) {
      const remark = `${setting.file} cannot be read, because ${causeOf(error)}`;
      return { client, state: "not connected", remark };
    }
  }
  if (entries.every(({ written }) => !written))
    return { client, state: isInstalled(here) ? "not connected" : "not installed" };
  // VS Code moves a server from one of its files to the other, and an earlier release wrote only the first hook.
  const lacking = entries.filter(({ written }) => !written);
  const absent = lacking.find(({ kind }) => !entries.some((each) => each.kind === kind && each.written));
  const broken = ({ kind, file }: Setting, fault: string): Connection => ({
    client,
    state: "broken",
    remark: `the ${kind} in ${file} fails (${fault}). ${connect}`,
  });
  for (const entry of new Map(entries.map((each) => [JSON.stringify(each.written), each])).values()) {
    const fault = entry.written && (await faultOf(entry.written));
    if (fault) return broken(entry, fault);
  }
  if (absent) return broken(absent, "ours is missing; one that was set up by hand must go first");
  const events = lacking.flatMap(({ kind, path }) => (kind === "hook" ? path[1] : []));
  const home = connectedHome(client, invocation);
  const remarks = [
    home !== invocation.home && `to another home, ${home}`,
    events.length > 0 && `without the hooks for ${events.join(", ")}. ${connect}`,
  ];
  return { client, state: "connected", remark: remarks.filter(Boolean).join("; ") || undefined };
}
