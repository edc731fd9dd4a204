export default {
  async "the rules read as they are chosen, and can be searched"(user) {
    await user.visit("#rules");
    await user.sees("Only printed jokers are wild");
    await user.tap("Erase rules", "Chennai", "House rules");
    await user.paste("select[name=line_limit]", "10");
    await user.tap("Done");
    await user.sees(/8S makes 8H and 8D wild.*Once the line is longer than 10 cards/);
    await user.type("Find a word in the rules", "identical");
    await user.sees(/^Melds M6 No identical melds/, ".chapter");
    await user.tap("Dispute");
    await user.sees("Chennai rules, 1 change");
  },
};
