/** Month names in English, German, French, Spanish, Portuguese, Italian, Dutch and Russian. A table, as `Intl` differs between browsers. */
const NAMES = [
  "january jan januar jänner janvier janv enero ene janeiro gennaio januari января январь янв",
  "february feb februar février févr febrero fevereiro fev febbraio februari февраля февраль фев",
  "march mar märz mär mrz mars marzo março maart mrt марта март",
  "april apr avril avr abril abr aprile апреля апрель апр",
  "may mai mayo maio maggio mei мая май",
  "june jun juni juin junio junho giugno июня июнь",
  "july jul juli juillet juil julio julho luglio июля июль",
  "august aug août agosto augustus августа август авг",
  "september sep sept septembre septiembre setembro settembre сентября сентябрь сен сент",
  "october oct oktober okt octobre octubre outubro ottobre октября октябрь окт",
  "november nov novembre noviembre novembro ноября ноябрь ноя",
  "december dec dezember dez décembre déc diciembre dic dezembro dicembre декабря декабрь дек",
];

const MONTHS = new Map(NAMES.flatMap((names, index) => names.split(" ").map((name) => [name, index + 1])));

export function monthOf(name: string): number | undefined {
  return MONTHS.get(name.toLowerCase());
}
