import { expect, test } from "vitest";
import { decodeText } from "./encoding.ts";

test.each([
  ["cp1252", "- Café crème\n", "LSBDYWbpIGNy6G1lCg=="],
  ["cp1252", "Déjà vu\n", "ROlq4CB2dQo="],
  ["cp1252", "- Müller wohnt in Köln\n", "LSBN/GxsZXIgd29obnQgaW4gS/Zsbgo="],
  ["cp1252", "date,note\n2026-01-02,Crème brûlée\n", "ZGF0ZSxub3RlCjIwMjYtMDEtMDIsQ3LobWUgYnL7bOllCg=="],
  ["cp1252", "- Vive en A Coruña con su niño\n", "LSBWaXZlIGVuIEEgQ29ydfFhIGNvbiBzdSBuafFvCg=="],
  ["cp1252", "- Zoë’s piñata costs 5 €\n", "LSBab+uScyBwafFhdGEgY29zdHMgNSCACg=="],
  [
    "cp1250",
    "- Mieszkam w mieście Łódź\n- Żółta łódka stoi przy pomoście\n",
    "LSBNaWVzemthbSB3IG1pZZxjaWUgo/NknwotIK/zs3RhILPzZGthIHN0b2kgcHJ6eSBwb21vnGNpZQo=",
  ],
  [
    "cp1250",
    "- Bydlím v Českých Budějovicích\n- Příští týden jedu do Brna\n",
    "LSBCeWRs7W0gdiDIZXNr/WNoIEJ1ZOxqb3ZpY+1jaAotIFD47Zp07SB0/WRlbiBqZWR1IGRvIEJybmEK",
  ],
  [
    "cp1250",
    "- A kulcs a szomszédnál van, hétfőn jön a szerelő\n",
    "LSBBIGt1bGNzIGEgc3pvbXN66WRu4WwgdmFuLCBo6XRm9W4gavZuIGEgc3plcmVs9Qo=",
  ],
  [
    "cp1251",
    "- Резервные копии делаются каждую ночь\n",
    "LSDQ5efl8OLt++Ug6u7v6Ogg5OXr4P7y8f8g6uDm5PP+IO3u9/wK",
  ],
  ["cp1253", "- Μένω στην Αθήνα με την οικογένεια\n", "LSDM3e35IPP05+0gweje7eEg7OUg9OftIO/p6u/j3e3l6eEK"],
  [
    "cp1254",
    "- İstanbul'da yaşıyorum ve çalışıyorum\n",
    "LSDdc3RhbmJ1bCdkYSB5Yf79eW9ydW0gdmUg52Fs/f79eW9ydW0K",
  ],
  ["shift_jis", "- 東京に住んでいます。猫が好きです\n", "LSCTjIuegsmPWoLxgsWCooLcgreBQpRMgqqNRIKrgsWCtwo="],
  ["gbk", "- 今天把服务器迁移到了法兰克福机房\n", "LSC98czssNG3/s7xxvfHqNLGtb3By7eowLy/y7iju/q3vwo="],
])("%s: %j", async (_, text, base64) => expect(await decodeText(Buffer.from(base64, "base64"))).toBe(text));

test.each(["- the naïve way is to do it all at once and then", "- Привет, мир\n", "plain"])(
  "%j reads in UTF-8 and UTF-16, with and without a mark",
  async (text) => {
    for (const marked of [text, `\ufeff${text}`]) {
      const wide = () => Buffer.from(marked, "utf16le");
      for (const bytes of [Buffer.from(marked), wide(), wide().swap16()])
        expect(await decodeText(bytes)).toBe(text);
    }
  },
);
