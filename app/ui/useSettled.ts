import { useEffect, useState } from "preact/hooks";

const PAUSE = 200;

/** The text as it stood at the last pause in typing. An emptied field counts at once. */
export function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), text ? PAUSE : 0);
    return () => clearTimeout(timer);
  }, [text]);
  return text && settled;
}
