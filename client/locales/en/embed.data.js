// Written by scripts/write_client_data.py from tenka_core/locales/en/embed.json. Do not edit.
export default /** @type {Record<string, string>} */ ({
"embed.unloaded": "Tenka could not be loaded. Check your connection, then reload the page.",
"embed.choice": "The attribute {name} can't be \"{given}\". Its values are {choices}.",
"embed.number": "The attribute {name} takes a whole number from {least} to {most}, not \"{given}\".",
"embed.flag": "The attribute {name} is on or off, not \"{given}\".",
"embed.json": "The attribute {name} takes JSON in its documented shape, not \"{given}\".",
"embed.size": "The attribute {name} takes a size such as 600 or 80%, not \"{given}\".",
"embed.colour": "\"{given}\", in the attribute {name}, is not a CSS colour.",
"embed.property": "Set {name} as a property, from a script. An attribute can't hold it.",
"embed.computers": "The attribute {name} is none, all, or true or false for each of the {count} players, not \"{given}\".",
"embed.sealed": "A sealed game needs a relay to keep its secret, so it is played in a tenka-room tag.",
"embed.mapFile": "The map at {given} could not be fetched.",
"embed.noRelay": "This room's tag needs the attribute relay, with a relay's address.",
"embed.relay": "The attribute {name} takes an http or https address, not \"{given}\".",
"embed.room": "The attribute {name} takes a room's link or its code of 8 letters and digits, not \"{given}\".",
"embed.token": "The attribute token doesn't hold a seat's token, which is 22 to 64 letters, digits, - and _.",
"embed.tokenAlone": "The attribute token needs the attribute room beside it.",
"embed.offer": "Embed this room",
"embed.tag": "Paste this into your page",
"embed.frame": "Or, where scripts are not allowed",
"embed.copyByHand": "The code is selected: copy it from there."
});
