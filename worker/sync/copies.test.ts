import { expect, test } from "vitest";
import { testNotebook } from "../testing/notebook.ts";

test("the reminder comes after three days of unsaved work, can be put off, and ends with a backup", async () => {
  const notebook = testNotebook();
  const remindsAfter = async (days) => {
    notebook.passDays(days);
    return (await notebook.syncStatus()).remind;
  };
  expect([await remindsAfter(0), await remindsAfter(10)]).toEqual([false, false]);
  await notebook.note({ text: "An old event, written today", at: "2020-01-01" });
  expect([await remindsAfter(0), await remindsAfter(2.9), await remindsAfter(0.2)]).toEqual([
    false,
    false,
    true,
  ]);
  await notebook.remindLater();
  expect([await remindsAfter(2.9), await remindsAfter(0.2)]).toEqual([false, true]);

  const { extent } = await notebook.backupFile();
  await notebook.recordBackup(extent);
  expect([await remindsAfter(0), await remindsAfter(30)]).toEqual([false, false]);
  await notebook.note({ text: "Written after the file was made" });
  await notebook.recordBackup(extent);
  expect([await remindsAfter(0), await remindsAfter(3)]).toEqual([false, true]);
});
