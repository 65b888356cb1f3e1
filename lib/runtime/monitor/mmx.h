/* missing-emms: MMX shares its registers with the x87. */
static __thread struct site *latest_mmx_use; /* since the last emms */

void HOOK(use_mmx)(struct site *site) { latest_mmx_use = users_site(site); }
void HOOK(empty_mmx)(void) { latest_mmx_use = NULL; }

/* On 32-bit x86, narrower types use the x87 only under some flags. */
void HOOK(use_x87)(struct site *site, uint32_t is_long_double) {
  const struct site *use = users_site(site);
  if (latest_mmx_use)
    GUARDED(remark_with(use, is_long_double ? "fault" : "question", "missing-emms", latest_mmx_use,
                        "no _mm_empty() follows this MMX intrinsic before %s:%u uses the x87's registers",
                        file_name(use), use->line));
  latest_mmx_use = NULL;
}
