"""AMD's GCN and its successors: words of whole dwords. Lengths, operand codes and wait counters are a target's data."""
