"""The regular expressions for the tokens of a roll, except for the operators of a pool."""

import re

from rules.dice.scanner import COMPARISON_PATTERN, NUMBER_PATTERN

_FLAGS = re.IGNORECASE | re.VERBOSE
_DICE = r"(?: [0-9]*d[0-9%{] | [0-9]+df?\b | df\b )"
_COMMA_BEFORE_DICE = rf", (?= \s* (?:[0-9]+\#)? \(* {_DICE} )"
_EDGE_NAME = r"adv(?:antage)? | dis(?:adv(?:antage)?)? | (?:boon|bane)(?!\s+of\b)"
_EDGE = rf"""
    (?P<edge_bracket> \( )? (?: (?: with\s | w/ ) \s* (?: an?\s+ )? )?
    (?P<edge> {_EDGE_NAME} ) \b (?(edge_bracket) \) )
"""

EXCLAMATION_DELIMITER = r"\s+!\s*(?=[^\W\d])(?!(?:adv|dis|vs|k[hl]?[0-9]*|x)\b)"
"""An exclamation mark that starts a label, rather than exploding dice."""

ROLL_PREFIX = re.compile(
    rf"""\s*+
    (?: [/!.$?] r(?:oll)? (?: \s+dice: | \s | (?={_DICE}) ) \s*
      | (?: roll\s | dice: ) \s* (?={_DICE}) )?
    (?: [(\[]?
        (?P<label> (?<=[(\[]) [^\W\d] [^()\[\];]*+ (?=[)\]]) | [^\W\d]{{2}} [\w\ '’]*+ (?=:) )
        [)\]]? :? \s* (?= (?:[0-9]+\#)? {_DICE} ) )?
    (?: (?P<count> [0-9]++ ) (?: \# | [\s\#]++ (?= [0-9]*d[0-9%{{] | [0-9]+d | \( ) )
      | (?= (?P<product> 1?[0-9] | 20 ) \s* x \s* {_DICE} )
      | (?= (?P<sign> [-+] ) 1?d20 \b ) )?
    """,
    _FLAGS,
)
"""A pasted command, a label and a repeat count. `product` and `sign` only look ahead."""
OPERAND = re.compile(
    rf"""\s*+ (?P<sign>[-+])? \s*+ (?:
        (?P<count>[0-9]++)? d
        (?P<sides> [0-9]+ | % | \{{[^{{}}]*\}} | f(?(count)|\b) | (?(count)|\b) )
      | (?P<decimal> [0-9]*+\.[0-9]+ ) | (?P<number>{NUMBER_PATTERN})
      | (?P<name>[^\W\d]\w*) | (?P<bracket>[({{])
    )""",
    _FLAGS,
)
AFTER_OPERAND = re.compile(
    rf"""\s*+ (?:
        (?: dm \s* (?=[-+]) )?
        (?P<operator> [-+*×] | //? | %(?!\s*[-+]) | x(?![^\W\d]) | x(?=d[0-9]) )
      | \[ (?P<label>[^\[\];]+) \]
      | {_EDGE}
      | \( (?P<parenthesized_label> [^\W\d]{{2}} [^()\[\];]* ) \)
    )""",
    _FLAGS,
)
EDGE = re.compile(rf"\s+ {_EDGE}", _FLAGS)
NEXT_WORD_OF_NAME = re.compile(r"(?:['’]? |['’-])[^\W\d]\w*")
SUCCESS_TEST = re.compile(
    rf"""\s*+ (?: (?P<symbol>{COMPARISON_PATTERN})
                | (?: (?: vs\.? | versus | against ) \s* )? (?: dc | ac | tn ) :? | vs\.? | versus )
         \s* (?P<target>-?(?:{NUMBER_PATTERN}))
      | \s+ (?P<suffixed_target>{NUMBER_PATTERN}) (?P<suffix>[-+]) (?! [^\s;,.] | [,.][0-9] )""",
    _FLAGS,
)
TRAILING_LABEL = re.compile(
    rf"""(?: \s* (?P<delimiter>\#) \s* | {EXCLAMATION_DELIMITER} | \s+ )
    (?P<text> [^\s;] (?(delimiter) [^;]* | (?: (?!{_COMMA_BEFORE_DICE}) [^;] )* ) )""",
    _FLAGS,
)
MEMBER_SEPARATOR = re.compile(r"\s*,")
CLOSING_BRACKETS = {"(": re.compile(r"\s*,?\s*\)"), "{": re.compile(r"\s*,?\s*\}")}
"""By opening bracket."""
DECIMAL_COMMA = re.compile(r"\s*-?[0-9]+,[0-9]+\s*\)")
ROLL_SEPARATOR = re.compile(rf"\s* (?: ; | {_COMMA_BEFORE_DICE} )", _FLAGS)
FINAL_PUNCTUATION = re.compile(r"\s*[.,;?]\Z")
