import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ExactField } from "./ExactField.tsx";

/** An optional passphrase that is typed twice. `read` throws if the two differ. */
export function useNewPassphrase(): { fields: JSX.Element; read: () => string | undefined } {
  const [passphrase, setPassphrase] = useState("");
  const [repeated, setRepeated] = useState("");
  const read = (): string | undefined => {
    if (passphrase !== "" && passphrase !== repeated)
      throw new Error("The two passphrases differ. Type the same one twice.");
    return passphrase || undefined;
  };
  const fields = (
    <>
      <ExactField
        label="Passphrase (optional)"
        hint="Without one, a backup is plain text, private notes included."
        secret
        autofocus
        value={passphrase}
        onText={setPassphrase}
      />
      {passphrase !== "" && (
        <ExactField
          label="Repeat the passphrase"
          hint="Nobody can reset it, so write it down."
          secret
          value={repeated}
          onText={setRepeated}
        />
      )}
    </>
  );
  return { fields, read };
}
