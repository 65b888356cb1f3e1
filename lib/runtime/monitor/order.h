/* evaluation-order: one operand writes what another reads or writes. */
enum { THE_OUTSIDE = 1, SEVERAL = 255 };

static void touch(struct scope *operands, uintptr_t address, struct site *site, int writes) {
  struct entry *entry = add_to(&operands->seen, address);
  const uint8_t own = (uint8_t)(operands->count % SEVERAL);
  if ((entry->operands.writer && entry->operands.writer != own) ||
      (writes && entry->operands.reader && entry->operands.reader != own)) {
    const struct site *other = site_at(entry->operands.site);
    remark("doubt", "evaluation-order", operands->site,
           "these operands may be evaluated in any order, and both %s (%s:%u and %s:%u)",
           address == THE_OUTSIDE ? "have an effect outside the program"
                                  : "use memory that one of them writes",
           file_name(other), other->line, file_name(site), site->line);
  }
  if (writes)
    entry->operands.writer = own;
  else
    entry->operands.reader = entry->operands.reader && entry->operands.reader != own ? SEVERAL : own;
  entry->operands.site = id_of(site);
}

static void check_order(struct scope *operands, const struct access *access) {
  if (operands->count)
    touch(operands, access->address, users_site(access->site), access->writes);
}

void HOOK(begin_operands)(struct site *site, uint32_t base) {
  GUARDED(open_scope(OPERANDS, site, base, STACK_NOW));
}

void HOOK(in_operand)(struct site *site, uint32_t base, uint32_t operand) {
  struct scope *operands = find_scope(site, base);
  if (operands)
    operands->count = operand;
}
