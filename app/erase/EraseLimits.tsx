import type { JSX } from "preact";

/** What erasing does and does not reach. Every confirmation shows it. */
export function EraseLimits(): JSX.Element {
  return (
    <div class="stack tight small">
      <p>
        The text leaves this browser now, with its summaries. It leaves your other devices, and the folder or
        server that they sync through, at their next sync. <strong>This cannot be undone</strong>, and an old
        backup does not bring it back.
      </p>
      <p class="muted">Its limits:</p>
      <ul class="muted">
        <li>Backups, exports and chats that already hold the text are out of reach.</li>
        <li>So are the bin and the version history of your storage provider.</li>
        <li>The project’s name and each note’s date stay.</li>
        <li>
          For an imported or pasted note, someone with a full backup can confirm an exact guess of its text.
        </li>
      </ul>
    </div>
  );
}
