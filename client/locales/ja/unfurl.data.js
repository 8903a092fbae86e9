// Written by scripts/write_client_data.py from tenka_core/locales/ja/unfurl.json. Do not edit.
export default /** @type {Record<string, string>} */ ({
"lobby": "天下に参加しよう（部屋 {code}）",
"playing": "天下の対局（部屋 {code}）",
"over": "終了した天下の対局（部屋 {code}）",
"abandoned": "中止された天下の対局（部屋 {code}）",
"about": "2〜6人で遊ぶ世界征服ゲーム。登録もインストールも不要です。",
"players": "参加者: {names}",
"between": "、"
});
