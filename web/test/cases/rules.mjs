import assert from "node:assert/strict";

export default {
  async "the rules read as they are chosen, and can be searched"(user) {
    await user.visit("#rules");
    await user.sees(/^How to play.*wipe.*Only printed jokers are wild/is, ".chapter");
    await user.sees(/\S/, ".pictures .card");
    assert.equal(await user.read(".chapter code"), "");
    await user.tap("Erase rules", "Chennai", "House rules");
    await user.paste("select[name=line_limit]", "10");
    await user.tap("Done");
    await user.sees(/8S makes 8H and 8D wild.*Once the line is longer than 10 cards/);
    await user.type("Find a word in the rules", "identical");
    await user.sees(/^Melds M6 No identical melds/, ".chapter");
    for (const [word, rule] of Object.entries({ wipes: "T5", swap: "M8", "line limit": "T8", "the end": "E1" })) {
      await user.type("Find a word in the rules", word);
      await user.sees(rule, ".numbered .tag");
    }
    await user.tap("Dispute");
    await user.sees("Chennai rules, 1 change");
  },
};
