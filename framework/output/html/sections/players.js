const columns = {
  wins: 'Wins', cooperation: 'Cooperation', first_move_cooperation: 'First move C',
  cc_rate: 'CC', cd_rate: 'CD', dc_rate: 'DC', dd_rate: 'DD',
  cooperation_after_cc: 'C after CC', cooperation_after_cd: 'C after CD',
  cooperation_after_dc: 'C after DC', cooperation_after_dd: 'C after DD',
  good_partner: 'Good partner', eigenjesus: 'Eigenjesus', eigenmoses: 'Eigenmoses',
};

const meanings = {
  cooperation: 'C is cooperation and D defection.',
  cd_rate: "The player's own move comes first: CD is the share of rounds in which it cooperated and its opponent defected.",
  good_partner: 'A good partner cooperates at least as often as its opponent.',
  eigenjesus: 'Eigenjesus rewards cooperating with cooperators, and Eigenmoses also defecting against defectors.',
};

section({
  id: 'players', title: 'How they played', order: 60, table: 'players.csv',
  shown: hasValues(allRows('players.csv'), 'cooperation'),
  draw(cards) {
    const rows = rowsByRank(rowsOf('players.csv'));
    sortableTable(cards, rows, [playerColumn, ...filledColumns(rows, columns)]);
    note(cards, Object.entries(meanings).filter(([key]) => hasValues(rows, key)).map(([, text]) => text).join(' '));
  },
});
