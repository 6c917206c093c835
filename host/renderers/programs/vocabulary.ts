/** Helm, Kustomize, their Go libraries and git complain in these words. One that is missing here is masked. */
const WORDS = `
a about access accumulate accumulating accumulation action add added additional address after against alias all allow
allowed alphanumeric already also ambiguous an anchor and annotation annotations any api append applied apply applying
archive are arg args argument arguments array as assertion assign assignment associated at authentication available
b64dec b64enc bad base base64 be because been before beginning behavior being below between binary block bool boolean
both bounds branch break build builtin but by byte bytes call called calling can can't cannot certificate change char
character characters chart charts check checkout clone closed cluster collection colon command comment comparison
compile component components condition config configmap configs configuration configure configuring conflict connect
connection considering const constant constraint contain contains content contents context control controller conversion
convert converting copy could couldn't count create cron current cycle daemon data declaration decode decoding define
defined definition delete delimiter denied dependencies dependency deployment depth dereference detected dial did digit
directive directory disabled do doc document documents does doesn't don't download duplicate during element elements
else email empty enable enabled encoding end ended entry enum env eof equal err error errors escape evaluate evaluating
evaluation exactly exceeded exclusive exec executable execute executing execution exist exists exit expected expecting
expression external fail failed fails failure false fatal fetch field fields file files filter find first flag float
float64 flow folder following for forbidden fork form format found from func function generate generator generators get
git given go got gotpl greater group grp gte gvk handle has have helm here hexadecimal host http https id identifier if
illegal illegally image images implemented improper in include incompatible incomplete indentation index indicator
inflation inline input installable installed instead int int32 int64 integer interface into invalid is it item items
iterate its job json key keys kind known kubernetes kustomization kustomize kv label labels larger least left len length
less level library like limit line list literal literals load loader loading local locate long longer looking looks
lookup lte malformed many map mapped mapping marshal marshaling match matches matching max maximum may meet merge
merging meta metadata method min minimum mismatch missing more most multiple must name named names namespace needs
nested never new nil no node non none nor not ns null number numeric obj object objects of on one only op open operand
operation operator option options or out output outside over pair pairs panic paren parse parsing patch patches path
paths pattern permission pipeline plugin pod pointer port prefix prompts properties property protocol pull quote quoted
range raw reached read reading recursed recursion ref reference referenced references referrals reflect refused regexp
registered release remote remove render rendering repeats repetition replace replacement replacements replica replicas
replication repo repository require required requires resid resolve resource resources response result return right root
run running runtime s same scalar scanning schema schemas scoped security select selector semantic sequence service set
should simple slice sm source sources spec specifications specified specify ssh stack start started stateful status str
strategic stream string struct such suffix supported symlink syntax tab tag target targets tcp template templates
temporary terminal test testing text than that the this time timed timeout to token too took top tpl transformer
transformers transport traversal trouble true try type types unable unauthorized unclosed undefined under unexpected unique
unknown unmarshal unmarshaling unrecognized unsupported untar untardir unterminated untyped up update updating uri url use used
username using utf utf8 v1 v2 valid validate validating validation value values var variable vars ver version violates visit
want warning was were when where which while with within without wrong yaml yet you zero
`;
/** These are known only as they are spelt here. */
const NAMES = `
API EOF GVK HEAD HTTP ID JSON KV SM SSL TLS URI URL YAML ResId SimpleHead Secret SecretArgs SecretGenerator secretGenerator
release-name non-string non-pointer non-function non-zero kustomize-helm FETCH_HEAD
`;

const VOCABULARY = new Set(`${WORDS}${NAMES}`.trim().split(/\s+/));

/** Go's names, such as MappingNode, are made of the same words. */
export function isProgramWord(word: string): boolean {
  const parts = word.split(/(?<=[a-z])(?=[A-Z])/).map((part) => part.replace(/^./, (first) => first.toLowerCase()));
  return VOCABULARY.has(word) || parts.every((part) => VOCABULARY.has(part));
}
