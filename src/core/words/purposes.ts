import type { Words } from './match.ts';

/** Names in markup run words together, as in `footernewsletterform`. */
const inName = (words: string): string => `[a-z]{0,16}(?:${words})[a-z]{0,16}`;

export const EMAIL: Words = {
  en: `${inName('e-?mail')}|mail|e mail`,
  other: 'courriel|correo|e-?post[a-z]{0,8}|sähköposti|почт[аыу]|邮箱|郵箱|邮件|メール|이메일|البريد',
};

export const NEWSLETTER: Words = {
  en: `${inName('newsletter|subscri|mailinglist|mailchimp|optin|signup|bulletin|mailman')}|sign ?up|mailing list|alerts?|updates`,
  other: `${inName('abonn|nieuwsbrief|nyhetsbrev|nyhedsbrev|suscri|bolet[ií]n|hírlevél|bülten')}|рассылк[а-я]|подпис[а-я]{2,6}|订阅|メルマガ|뉴스레터`,
};

export const CONTACT: Words = {
  en: `${inName('contact|feedback|comment|message|enquir|inquir|callback|guestbook|wpcf')}|reply|reviews?|question|ask|quote|msg|captcha`,
  other: `${inName('kontakt|nachricht|kommentar|mensa[jg]e|messaggi|contat|comentari|bericht|wiadomo')}|сообщени[ея]|коммент[а-я]{1,5}|отзыв|вопрос|заявк[ау]|留言|评论|問い?合|문의`,
};

export const ACCOUNT: Words = {
  en: `${inName('passw|forgot|recover|username|userid|account|registration')}|user|pass|pwd|lost|remember|remind[a-z]{0,3}|auth`,
  other: `${inName('passwort|kennwort|benutzer|contraseña|usuario|senha|wachtwoord|lösenord|hasło')}|mot de passe|парол[ья]|логин|密码|密碼|パスワード|비밀번호`,
};

export const ORDER: Words = {
  en: `${inName('cart|basket|checkout|paypal|coupon|wishlist|donat')}|qty|quantity|buy|bag|payment|promo|shipping`,
  other: `${inName('warenkorb|panier|carrito|carrinho|carrello|koszyk')}|menge|quantité|cantidad|корзин[а-я]{1,2}|заказ|购物车|カート|장바구니`,
};

export const POLL: Words = {
  en: 'polls?|pollid|vote|voting|survey|answer|rating|quiz',
  other: 'umfrage|sondage|encuesta|enquete|sondaggio|ankieta|anket|опрос|голос[а-я]{0,7}|投票',
};

export const CAPTCHA: Words = {
  en: `${inName('captcha')}|human ?verify|(?:security|verification) code|not a robot`,
  other:
    'sicherheitscode|code de sécurité|código de (?:seguridad|segurança)|капча|код с картинки|验证码|驗證碼|画像認証|보안문자',
};

/** Going elsewhere on the site, or changing how all of it looks. */
export const NAVIGATION: Words = {
  en: `${inName('jump|goto|styleid|langid|redirect|pagina(?:tion|tor)|pagenav')}|go to|lang|language|locale|currency|style|theme|skin|menu|quick links`,
  other: 'sprache|langue|idioma|lingua|gehe zu|aller (?:à|vers)|ir a|перейти|язык|语言|言語',
};

/** What the records of registers and catalogues are looked up by. */
export const CRITERIA: Words = {
  en: `categor(?:y|ies)|cat|author|title|isbn|publisher|genre|county|district|region|court|case|docket|party|licen[cs]e|permit|\
parcel|status|type|make|model|year|radius|distance|near|location|destination|bedrooms|advanced`,
  de: 'kategorie|autor|verfasser|titel|aktenzeichen|gericht|jahr|umkreis',
  fr: 'catégorie|auteur|titre|année|département|juridiction',
  es: 'categor[ií]a|t[ií]tulo|expediente|processo|provincia|munic[ií]pio|tipo|autore|titolo',
  ru: 'категори[яи]|автор|название|регион|тип',
  zh: '作者|著者|标题|題名|書名|分类|分類|저자|제목',
};

/** How a search box says that it covers the whole site. */
export const WHOLE_SITE: Words = {
  en: '(?:this|our|the|entire|whole) (?:web ?)?site|search (?:web)?site|site ?(?:wide )?search|global search',
  other:
    'website|webseite|(?:le|ce|no|nel) sit[eo]|el sitio|webbplatsen|w serwisie|по сайту|站内|站內|全站|サイト内|통합 ?검색',
};
