import type { Words } from './match.ts';

/** How the address that ends a login is spelt, once separators are taken out. */
export const LOGOUT_IN_ADDRESS: Words = {
  en: 'logout|logoff|signout|signoff|endsession',
  de: 'abmelden|abmeldung|ausloggen',
  es: 'cerrarsesion|desconectar',
  fr: 'deconnexion|deconnecter',
  it: 'disconnetti',
  nl: 'uitloggen|afmelden',
  pl: 'wyloguj',
  pt: 'encerrarsessao|terminarsessao',
  sv: 'loggaut',
};

/** How the address of a login service is spelt. */
export const LOGIN_IN_ADDRESS: Words = {
  en: 'log-?[io]n|sign-?[io]n|sso|saml|oauth|openid|authorize|authenticate|auth|idp|adfs|shibboleth',
  de: 'anmelden|anmeldung',
  fr: 'connexion',
  nl: 'inloggen',
};
