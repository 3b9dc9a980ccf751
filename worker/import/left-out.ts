/** Files that are not read, known by their paths. */

export interface LeftOut {
  /** The folder or the file that is reported, once. */
  name: string;
  why: string;
  /** It may hold notes all the same, so the person can ask for it. */
  mayBeAskedFor?: boolean;
}

const OF_A_PROGRAM =
  /^(?:.*?\/)?(?:(?:\.git|\.carryover|\.obsidian|\.stfolder|\.venv|node_modules|__MACOSX|__pycache__)(?:\/|$)|(?:\.DS_Store|Thumbs\.db|desktop\.ini|\.lock|\._[^/]*|logseq\/[^/]+\.(?:edn|css))$)/;
const DISCARDED =
  /^(?:.*?\/)??(?:(?:[._$]?(?:trash(?:es)?|recycle(?:\.bin|d)?)|\.(?:history|stversions|bak|backups?|archive|deleted)|logseq\/(?:bak|version-files))\/|[^/]+(?:\.(?:bak|orig|old|swp)|~)$|[^/]*(?:sync-conflict-|conflicted copy)[^/]*$)/i;
/** What a copy adds to its original's name: MEMORY.backup.md, MEMORY.md.bak-20260101. */
const COPY = /[._ -](?:bak|backup|old|orig)(?:[-._]?\d[\d_-]*)?(?=\.\w+$|$)/i;
const UNFINISHED =
  /^(?:.*?\/)??(?:(?:\.?(?:dreams|dreaming|scratch(?:pad)?|staged|session-corpus)|\.(?:staging|tmp|temp|cache|drafts|pending))\/|memory\/(?:staging|drafts|pending|tmp)\/|(?:dreams|scratch(?:pad)?)\.md$)/i;
const MEDIA = /\.(?:png|jpe?g|gif|webp|heic|avif|bmp|tiff?|ico|mp[34]|m4a|wav|ogg|webm|mov|flac|pdf)$/i;
const CHATS = /(?:^|\/)conversations(?:-\d+)?\.json$/;
const MANIFEST = /(?:^|\/)manifest-[^/]+\.json$/;
const ACCOUNT_MEMORY = /(?:^|\/)(?:(?:memories|projects)(?:\/[^/]+)?\.json|[^/]+\.zip)$/;
const ACCOUNT_FILE =
  /(?:^|\/)(?:(?:users?|user_settings|message_feedback|shared_conversations|model_comparisons|group_chats|shopping|sora|login_history|export_manifest|manifest-[^/]+)\.json|chat\.html|file[-_][^/]+|(?:dalle-generations|user-[^/]+)\/.*)$/;

export function isChats(path: string): boolean {
  return CHATS.test(path);
}

/** Sorts the paths of one zip, or those that were chosen together. `zip` is that zip's own path. */
export function leftOutAmong(paths: readonly string[], zip?: string): (path: string) => LeftOut | undefined {
  const isAccount = paths.some((path) => isChats(path) || MANIFEST.test(path));
  // Some browsers unpack a download by themselves.
  const isExport = zip
    ? paths.some(isChats)
    : paths.some(isChats) && paths.some((path) => /(?:^|\/)(?:chat\.html|user\.json)$/.test(path));
  // The folder that holds them all was chosen, whatever its name.
  const first = /^\w[^/]*\//.exec(paths[0] ?? "")?.[0] ?? "";
  const chosen = first !== "logseq/" && paths.every((path) => path.startsWith(first)) ? first : "";
  const top = zip ? `${zip}/` : chosen;
  const all = new Set(paths);
  return (path) => {
    const ofProgram = OF_A_PROGRAM.exec(path)?.[0];
    if (ofProgram) return { name: ofProgram, why: "it belongs to a program, and holds no notes." };
    const inner = path.slice(top.length);
    for (const [pattern, why] of [
      [DISCARDED, "it holds deleted notes or old versions."],
      [UNFINISHED, "it holds an agent's drafts, not what it chose to remember."],
    ] as const) {
      const name = pattern.exec(inner)?.[0];
      if (name) return { name: top + name, why, mayBeAskedFor: true };
    }
    const original = path.replace(COPY, "");
    if (original !== path && all.has(original))
      return { name: path, why: "it is an old version of another file.", mayBeAskedFor: true };
    if (isAccount && ACCOUNT_FILE.test(inner) && !/(?:^|\/)(?:file[-_]|dalle-|user-)/.test(inner))
      return { name: path, why: "it describes the account, and holds no memories." };
    const isUpload =
      isAccount && (isExport ? !isChats(path) && !ACCOUNT_MEMORY.test(path) : ACCOUNT_FILE.test(path));
    if (isUpload) return { name: `${top}…`, why: "the pictures and files of chats." };
    return zip && MEDIA.test(path) ? { name: `${top}…`, why: "pictures, sounds and films." } : undefined;
  };
}
