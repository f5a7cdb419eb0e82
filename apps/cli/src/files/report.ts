/** Words for a person, and in a pipe also JSON for a program. */
export function report(words: string, result: object): void {
  if (process.stdout.isTTY) return console.log(words);
  console.error(words);
  console.log(JSON.stringify(result));
}
