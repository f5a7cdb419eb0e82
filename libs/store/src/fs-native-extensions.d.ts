// Pinned in package.json: 1.6.0, the first with types of its own, crashes Node 20 when it loads.
declare module 'fs-native-extensions' {
  /** Locks the whole file until its descriptor is closed. False if another holds a lock that conflicts. */
  export function tryLock(descriptor: number, options?: { shared?: boolean }): boolean;
}
