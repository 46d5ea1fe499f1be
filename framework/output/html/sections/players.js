const columns = Object.entries({
  wins: 'Wins', cooperation: 'Cooperation', first_move_cooperation: 'First move C',
  cc_rate: 'CC', cd_rate: 'CD', dc_rate: 'DC', dd_rate: 'DD',
  cooperation_after_cc: 'C after CC', cooperation_after_cd: 'C after CD',
  cooperation_after_dc: 'C after DC', cooperation_after_dd: 'C after DD',
  good_partner: 'Good partner', eigenjesus: 'Eigenjesus', eigenmoses: 'Eigenmoses',
}).map(([key, title]) => ({key, title}));

section({
  id: 'players', title: 'How they played', order: 60, table: 'players.csv',
  shown: hasValues(allRows('players.csv'), 'cooperation'),
  draw(cards) {
    const rows = rowsOf('players.csv');
    const order = byRank(rows.map(row => row.player));
    rows.sort((a, b) => order.indexOf(a.player) - order.indexOf(b.player));
    sortableTable(cards, rows, [{key: 'player', title: 'Player', text: true}, ...columns.filter(({key}) => hasValues(rows, key))]);
    note(cards, "C is cooperation and D defection, with the player's own move first: CD is the share of rounds in which it cooperated " +
         'and its opponent defected. A good partner cooperates at least as often as its opponent.' +
         (hasValues(rows, 'eigenjesus') ? ' Eigenjesus rewards cooperating with cooperators, and Eigenmoses also defecting against defectors.' : ''));
  },
});
