import { useEffect, useRef } from "preact/hooks";
import type { NoteInFull } from "../../worker/api/notes.ts";
import { notebook } from "../notebook/bridge.ts";
import { type Query, useQuery } from "../notebook/useQuery.ts";
import { navigate } from "../shell/router.ts";
import { asOf } from "../shell/scope.ts";
import { editDraftOf } from "./edit-drafts.ts";

/** The version that the address was sent to, which may be outdated in turn before its screen has read it. */
let heading: string | undefined;

/** The address follows a note through edits and undos, whoever makes them. It waits while changes are not saved. */
export function useFollowedNote(id: string, versions: number): Query<NoteInFull> & { isBehind: boolean } {
  const [wasLatest, shown] = [useRef(heading === id), useRef<NoteInFull>(undefined)];
  const query = useQuery(async () => {
    const latest = wasLatest.current && !asOf.value;
    const full = await notebook.noteInFull(id, { asOf: asOf.value, versions, latest });
    const { note, chain } = full;
    wasLatest.current = !asOf.value && (note.status === "current" || chain.at(-1)?.id === note.id);
    return full;
  }, [id, asOf.value, versions]);

  const next = query.data?.note.id;
  const hasMoved = next !== undefined && !next.startsWith(id.toLowerCase());
  if (!hasMoved) shown.current = query.data;
  const draft = shown.current && editDraftOf(shown.current.note.id);
  const isBehind = hasMoved && Boolean(draft?.text || Object.keys(draft?.details ?? {}).length);
  useEffect(() => {
    heading = hasMoved && !isBehind ? next : undefined;
    if (heading) navigate(`/note/${heading}`, {}, { replace: true });
  }, [hasMoved, isBehind, next]);
  return { ...query, data: shown.current, isBehind };
}
