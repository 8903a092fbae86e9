// Written by scripts/write_client_data.py from tenka_core/locales/ja/embed.json. Do not edit.
export default /** @type {Record<string, string>} */ ({
"embed.unloaded": "Tenkaを読み込めません。接続を確かめて、再読み込みしてください。",
"embed.choice": "属性 {name} に「{given}」は使えません。使える値は {choices} です。",
"embed.number": "属性 {name} には {least} から {most} までの整数を指定してください。「{given}」は使えません。",
"embed.flag": "属性 {name} は on か off です。「{given}」は使えません。",
"embed.json": "属性 {name} には所定の形式の JSON を指定してください。「{given}」は使えません。",
"embed.size": "属性 {name} には 600 や 80% のような大きさを指定してください。「{given}」は使えません。",
"embed.colour": "属性 {name} の「{given}」は CSS の色ではありません。",
"embed.property": "{name} は属性ではなく、スクリプトからプロパティとして設定してください。",
"embed.computers": "属性 {name} は none、all、または{count}人それぞれの true か false です。「{given}」は使えません。",
"embed.sealed": "封印ダイスのゲームには秘密を預かるサーバーが必要です。tenka-room タグを使ってください。",
"embed.mapFile": "{given} の地図を取得できませんでした。",
"embed.noRelay": "このルームのタグには、サーバーのアドレスを示す属性 relay が必要です。",
"embed.relay": "属性 {name} には http か https のアドレスを指定してください。「{given}」は使えません。",
"embed.room": "属性 {name} にはルームのリンクか英数字8文字のコードを指定してください。「{given}」は使えません。",
"embed.token": "属性 token の値は席のトークンではありません。トークンは英数字と - と _ からなる22〜64文字です。",
"embed.tokenAlone": "属性 token には属性 room も必要です。",
"embed.offer": "このルームを埋め込む",
"embed.tag": "これをページに貼り付けます",
"embed.frame": "スクリプトが使えない場合はこちら",
"embed.copyByHand": "コードを選択しました。そのままコピーしてください。"
});
