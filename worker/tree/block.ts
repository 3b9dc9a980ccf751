/** Scripts rely on these shapes: add, never change. */
export interface Block {
  id: string;
  /** Struck, private and erased notes too. */
  count: number;
  text: string;
  written: boolean;
}
