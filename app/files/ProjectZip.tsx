import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ProjectField } from "../note/ProjectField.tsx";
import { notebook } from "../notebook/bridge.ts";
import { useJob } from "../notebook/useJob.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { type ProjectChoice, project as shown } from "../shell/scope.ts";
import { Button } from "../ui/Button.tsx";
import { download } from "../ui/download.ts";
import { Failure } from "../ui/Failure.tsx";
import { Progress } from "../ui/Progress.tsx";
import { toast } from "../ui/toast.ts";

export function ProjectZip(): JSX.Element {
  const job = useJob();
  const { projects = [], withoutProject } = useQuery(() => notebook.projects(), []).data ?? {};
  const [picked, setPicked] = useState<ProjectChoice>();
  const usual = withoutProject === 0 ? projects[0]?.name : null;
  const project = [picked, shown.value, usual].find((choice) => choice !== undefined) ?? null;
  const save = async (): Promise<void> => {
    const zip = await job.run((name) => notebook.projectZip({ project, job: name }));
    if (!zip) return;
    download(zip.blob, zip.name);
    toast(`Exported ${zip.name}.`);
  };
  return (
    <section class="stack tight">
      <h2>For an agent's memory folder</h2>
      <p class="muted small">
        A short MEMORY.md that lists topic files. Replaced notes stand crossed out and dated; private and
        retracted ones are left out.
      </p>
      <ProjectField label="Project to share" value={project} onChange={setPicked} />
      <Button icon="download" label="Export zip" disabled={job.busy} onClick={save} />
      <Progress job={job} label="Writing the zip" />
      <Failure error={job.error} retry={save} />
    </section>
  );
}
