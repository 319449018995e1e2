/** From the colon after a user's name to the last `@` of the word, since a mistyped address may hold any sign there. */
const IN_LOGIN = /((?:^|[\s"'=/])[^\s:/@"'=]{0,200}:)(?!\/)(?!\d{1,5}\/)\S{1,500}@/g;
const IN_PARAMETER = /\b((?:password|passwd|pwd)=)[^\s&"']+/gi;

/** Text with the passwords of the addresses in it blanked out. The addresses need not be valid. */
export function withoutPasswords(text: string): string {
  return text.replace(IN_LOGIN, '$1***@').replace(IN_PARAMETER, '$1***');
}
