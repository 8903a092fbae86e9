// Written by scripts/write_client_data.py from tenka_core/locales/en/unfurl.json. Do not edit.
export default /** @type {Record<string, string>} */ ({
"lobby": "Join a game of Tenka (room {code})",
"playing": "A game of Tenka (room {code})",
"over": "A finished game of Tenka (room {code})",
"abandoned": "An abandoned game of Tenka (room {code})",
"about": "World conquest for two to six, with no account and no install.",
"players": "At the table: {names}",
"between": ", "
});
