// Keeps the total of the ticked objectives' questions up to date.
const proposal = document.querySelector("#proposal");

function showTotal() {
  const kept = [...proposal.querySelectorAll(".qs-aim:has([name=objective]:checked)")];
  const targets = kept.map((aim) => aim.querySelector("[type=number]").valueAsNumber || 0);
  proposal.querySelector("#total").value = targets.reduce((sum, target) => sum + target, 0);
}

if (proposal?.querySelector("#total")) {
  proposal.addEventListener("input", showTotal);
  showTotal();
}
