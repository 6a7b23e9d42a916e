"""The array engine. It works on all the nodes of a level at once, so it is fast but not a lesson.

`fitting.fit` is the way in, and what comes out is read through `nodes.Node`.

a fit          fitting, algorithms, options, growing, split_rules
scoring        scoring, crosstabs (categories), cuts and thresholds (numbers), impurities
pruning        pruning (C4.5), weakest_link (CART), validating (on held-out rows)
a fitted tree  predicting, outline (as Nodes), storing (as a pickle)
explaining     gains, reasons, pruning_steps
underneath     tree, rows, counting
"""
