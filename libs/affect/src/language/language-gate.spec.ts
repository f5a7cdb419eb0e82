import { openScorer } from '../scorer.js';

let scorer;
beforeAll(async () => (scorer = await openScorer({ engine: 'cpu', threads: 1 })));
afterAll(() => scorer.close());

const statusOf = async (text, lang) => (await scorer.score([{ text, lang }]))[0].status;

it.each([
  'Huduma yenu ni mbaya sana 🙂',
  'Nimesubiri mzigo wangu kwa siku tatu 😡',
  'El servicio es muy malo, nunca más 😡',
  'no me gusta nada esta tienda',
  'Que atendimento horrível, não volto mais 😭😭',
  'Je suis très déçu de ma commande ❤️',
  'Mein Koffer ist schon wieder weg! #fail',
  'Il treno è di nuovo in ritardo 😂',
  'Mijn pakket is nog steeds niet bezorgd @shop',
  'Pelayanannya buruk sekali, saya kecewa 👍',
  'Ang bagal ng serbisyo ninyo ngayon',
  'Kargom hâlâ gelmedi, çok kötü hizmet',
  'Paczka znowu nie dotarła na czas',
  'Dịch vụ của các bạn quá tệ',
  'yeh phone bilkul bekaar hai yaar 😂',
  'ESTOY HARTO DE ESPERAR MI PEDIDO',
  'Ужасный сервис 🙂',
  'خدمة سيئة جدا 😍',
  '新しいiPhoneは最悪だ😂',
  '服务太差了',
  '배송이 너무 느려요 😭',
  'यह सेवा बहुत खराब है',
  'บริการแย่มาก',
])('does not score %s', async (text) => {
  expect(await statusOf(text)).toBe('unsupported-language');
});

it.each([
  'omg no',
  'ugh',
  'lol same',
  'smh',
  'aw im so sad',
  'Hi folks',
  'yasss qween',
  'nooooo whyyyy',
  '☹ ☹',
  'wow ¯\\_(ツ)_/¯',
  'thx 4 nuthin',
  'WORST. AIRLINE. EVER.',
  '#neveragain #lostluggage',
  'Déjà vu at the café, très annoying',
  'Loved the tagliatelle and the tiramisu',
  'Congrats Oluwaseun Adeyemi and Zbigniew Wozniak!',
  'The sign just said 出口 and nobody helped us',
  '𝐭𝐡𝐢𝐬 𝐢𝐬 𝐚𝐰𝐟𝐮𝐥',
  'ＴＨＩＳ ＩＳ ＡＷＦＵＬ',
])('scores %s', async (text) => {
  expect(await statusOf(text)).toBe('scored');
});

it('takes a declared language as a hint, which decides only where the text does not', async () => {
  expect(await statusOf('My parcel never arrived and I am furious', 'de')).toBe('scored');
  expect(await statusOf('omg no', 'es')).toBe('scored');
  expect(await statusOf('😂😂', 'ja')).toBe('scored');
  expect(await statusOf('Mi paquete nunca llegó y estoy furiosa', 'en-GB')).toBe('unsupported-language');
  expect(await statusOf('Hyvä', 'und')).toBe('scored');
  expect(await statusOf('Hyvä', 'fi')).toBe('unsupported-language');
});
