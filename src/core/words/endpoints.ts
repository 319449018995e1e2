import type { Words } from './match.ts';

// The names that programs give to the parts of a request or answer, in lower case and without `_`, `-` or `$`.

/** Where a page starts: a row's offset or a page's number. Which of the two, only trying tells. */
export const POSITION_NAMES: Words = {
  en: `p|pg|paged?|page(?:no|nr|num|number|index)|current(?:page)?|offset|skip(?:count)?|from|first(?:row|result)|\
(?:idisplay|result|jt)?start(?:at|row|index|record)?|resultoffset`,
  other: 'seite|pagina|strona|sayfa',
};

/** Where a page ends. */
export const END_NAMES: Words = { en: 'end(?:row|index|record)?|to|stop|lastrow' };

/** How many rows a page has. */
export const SIZE_NAMES: Words = {
  en: `n|num|first|limit|size|take|top|rows|count|length|max|rpp|pp|[a-z]{0,12}perpage|[a-z]{0,8}page(?:size|length|limit)|\
max(?:results?|rows|records|items|hits)(?:count)?|(?:num|row|record|resultrecord)(?:rows|results|count)|idisplaylength`,
};

/** A mark of the last row seen, which may look like an offset. */
export const CURSOR_NAMES: Words = {
  en: '[a-z]{0,12}(?:after|before|since|cursor|token|mark)[a-z]{0,4}|(?:last|min|max|from)id',
};

/** Counters and time stamps that only tell one request from another. */
export const COUNTER_NAMES: Words = {
  en: '|draw|secho|nd|dc|t|ts|timestamp|rand(?:om)?|nocache|cachebust(?:er)?|requestid',
};

/** The number of matches. */
export const TOTAL_NAMES: Words = {
  en: `(?:i|n|nb|num|numberof|estimated|approximate)?(?:total|filtered)?\
(?:total|count|found|hits|match(?:es|ed)|results?|records?|rows?|items?|entries|elements|docs|displayrecords)\
(?:total|count|filtered|found)?|filtered|lastrow|totalsize|@odata.count|xtotal(?:count)?|xwptotal`,
  other: 'anzahl|gesamt|treffer|totale|totaal|totalregistros',
};

/** The number of pages. */
export const PAGE_COUNT_NAMES: Words = { en: '(?:xwp|x)?(?:total|nb|num|numberof)?pages|pagecount|lastpage|totalpage' };

/** The address of the next page. */
export const NEXT_LINK_NAMES: Words = { en: 'next(?:page)?(?:url|uri|link|href)?|@odata.nextlink' };

/** What a search engine adds to a record about this one match. */
export const MATCH_DETAIL_NAMES: Words = {
  en: `highlights?|highlightresult|snippetresult|formatted|matchesposition|ranking(?:info|score)|textmatch(?:info)?|\
score|typename`,
};

/** Coordinates, alone or as a point or box. Those with many decimals are known without their name. */
export const PLACE_NAMES: Words = {
  en: `(?:min|max|ne|sw|nw|se|center|centre)?(?:lat(?:itude)?|lo?ng?|longitude)(?:min|max|[12])?|[xy](?:min|max)|(?:min|max)[xy]|\
west|south|east|north|bbox|(?:inside)?boundingbox|bounds|envelope|extent|viewport|(?:around)?latlo?ng?|pt`,
};

export const LONGITUDE_NAMES: Words = {
  en: '[a-z]{0,6}(?:lo?ng?|longitude)[a-z0-9]{0,3}|x(?:min|max)|(?:min|max)x|west|east|left|right',
};

/** How far from a point to look. */
export const RADIUS_NAMES: Words = {
  en: '[a-z]{0,8}(?:radius|distance)[a-z]{0,10}|r|d|dist|within|miles|km',
  other: 'umkreis|rayon|radio|raggio|straal',
};

/** What to call a page size or a position that a request leaves out, as they are spelt. The commonest come first. */
export const UNSENT_SIZES = ['limit', 'size', 'per_page', 'pageSize', 'rows', 'page_size', 'count', 'perPage', 'first'];
export const UNSENT_POSITIONS = ['offset', 'resultOffset', 'startIndex', 'start', 'skip', 'from', 'page'];
