/* What the run executes and the allow-list lacks. */
void HOOK(unlisted)(struct site *site, uint32_t holds) {
  if (holds)
    GUARDED(remark("question", "not-modelled", users_site(site),
                   "%s is not on the list of what the checks model", site->text));
}
