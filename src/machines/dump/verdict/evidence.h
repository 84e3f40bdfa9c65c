/* When breaches are too weak to blame a PE, since a correct design could show them too. */
#ifndef SYSTOLE_DUMP_VERDICT_EVIDENCE_H
#define SYSTOLE_DUMP_VERDICT_EVIDENCE_H

#include "machines/dump/verdict/verdict.h"

enum { EVIDENCE_FEW_BREACHES = 2 };

/* Of the breaches at one pace. It counts in choosing between paces. */
bool evidence_is_thin(const Circuit *circuit, const Outcome *outcome, const Breach *first);
/* Of a final verdict of a fault: whether the signals or the steps may have been misjudged. */
bool evidence_may_mislead(const Verdict *verdict, const Circuit *circuit);

#endif
