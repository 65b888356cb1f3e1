/* evaluation-order and unsequenced-modification: one operand writes what another reads or writes. */
enum { THE_OUTSIDE = 1, SEVERAL = 255 };

static void touch(struct scope *operands, uintptr_t address, struct site *site, int writes) {
  struct entry *entry = add_to(&operands->seen, address);
  const uint8_t own = (uint8_t)(operands->count % SEVERAL);
  const int after_write = entry->operands.writer && entry->operands.writer != own;
  const int after_read = writes && entry->operands.reader && entry->operands.reader != own;
  if (operands->position &&
      ((after_write && entry->operands.unsequenced[1]) ||
       (after_read && entry->operands.unsequenced[0] && entry->operands.reader != SEVERAL))) {
    remark("fault", "unsequenced-modification", site,
           "address %#lx is changed by one operand of this expression and used by another, with no order "
           "between them",
           (unsigned long)address);
  } else if (after_write || after_read) {
    const struct site *other = site_at(entry->operands.site);
    remark("question", "evaluation-order", operands->site,
           "these operands may be evaluated in any order, and both %s (%s:%u and %s:%u)",
           address == THE_OUTSIDE ? "have an effect outside the program"
                                  : "use memory that one of them writes",
           file_name(other), other->line, file_name(site), site->line);
  }
  if (writes)
    entry->operands.writer = own;
  else
    entry->operands.reader = entry->operands.reader && entry->operands.reader != own ? SEVERAL : own;
  entry->operands.unsequenced[writes] = (uint8_t)operands->position;
  entry->operands.site = id_of(site);
}

static void check_order(struct scope *operands, const struct access *access) {
  if (operands->count)
    touch(operands, access->address, users_site(access->site), access->writes);
}

void HOOK(begin_operands)(struct site *site, uint32_t base) {
  GUARDED(open_scope(OPERANDS, site, base, CALLERS_STACK));
}

/* `unsequenced`: the access that follows is the expression's own, and not one within a call. */
void HOOK(in_operand)(struct site *site, uint32_t base, uint32_t operand, uint32_t unsequenced) {
  struct scope *operands = find_scope(site, base);
  if (operands) {
    operands->count = operand;
    operands->position = unsequenced;
  }
}
