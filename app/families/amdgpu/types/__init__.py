"""Operand types of AMD's GCN and its successors."""
