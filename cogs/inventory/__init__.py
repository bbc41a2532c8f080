"""Items and money: the party's containers, a character's gear, the shop and the ledger."""
