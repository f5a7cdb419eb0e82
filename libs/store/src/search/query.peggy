// Gives the shape of a query. parse-query.ts turns its pieces of text into words, and checks them.
{
  const placed = (node) => ({ ...node, position: offset(), length: text().length });
  const group = (type, parts) => (parts.length === 1 ? parts[0] : placed({ type, parts }));
}

Query = _ @Or _

Or = parts:And|1.., _ OR _| { return group('or', parts); }

And = parts:Not|1.., _ (AND _)?| { return group('and', parts); }

Not = nots:(NOT _ / Minus)* part:Near { return nots.length % 2 ? placed({ type: 'not', part }) : part; }

Near = left:Operand rest:(_ @NEAR _ @Operand)* {
  if (rest.length > 1) error('NEAR joins two things; put AND between two of them');
  return rest.length ? placed({ type: 'near', left, distance: rest[0][0], right: rest[0][1] }) : left;
}

Operand = Brackets / Link / Field / Phrase / Word

Brackets = Open _ @Or _ ")"

Open "an opening bracket" = "("

Link "a word" = value:$("http"i "s"i? "://" [^ \t\r\n()]+) { return placed({ type: 'field', name: 'link', value }); }

Field = name:FieldName value:(Quoted / Value) star:Star { return placed({ type: 'field', name, value, star }); }

FieldName "a word" = @(Quoted / $(![0-9] (!":" Letter)+)) ":"

Value "a value" = $(!("*" !Letter) Letter)+

Phrase = value:Quoted star:Star { return placed({ type: 'text', value, star, quoted: true }); }

Word "a word" = !Operator value:Value star:Star { return placed({ type: 'text', value, star }); }

Quoted = Quote letters:QuotedLetter* Closing { return letters.join(''); }

QuotedLetter "a closing quote" = "\\" @. / [^"“”„]

Quote "a phrase in quotes" = ["“”„]

Closing "a closing quote" = ["“”]

Star = star:Asterisk? { return star !== null; }

Asterisk "a word" = "*"

Minus "NOT" = "-" &(Letter / Quote / "(")

Operator = ("AND" / "OR" / "NOT") !Letter / "NEAR" ("/" / !Letter)
AND "AND" = "AND" !Letter
OR "OR" = "OR" !Letter
NOT "NOT" = "NOT" !Letter
NEAR "NEAR/n" = "NEAR/" digits:$[0-9]+ !Letter { return Number(digits); }

Letter "a word" = !Space [^()"“”„]

Space = [ \t\r\n\u00a0\u3000]

_ "a space" = Space*
