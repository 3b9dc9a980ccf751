/** Where each part keeps its settings in the local store. While there are none, its code need not load. */
export const SETTING_KEYS = { remote: "sync-settings", home: "home-pairing", backups: "backup-settings" };
