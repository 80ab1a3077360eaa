import type { Status } from "../../../shared/contracts/charts.ts";
import type { View } from "./address.ts";
import { chartView } from "./chart-view.ts";
import { discoverView } from "./discover-view.ts";
import { entityView } from "./entity-view.ts";
import { explainView } from "./explain-view.ts";
import { feedView } from "./feed-view.ts";
import { modelsView } from "./models-view.ts";
import { reviewView } from "./review-view.ts";

interface Listed {
  /** Its link in the header. */
  label?: string;
  /** For a view without a link, the one that it belongs to. */
  under?: string;
  open(status: () => Status): View;
}

/** By the address's `view`, in the header's order. A view's own stylesheet is linked from index.html. */
export const VIEWS: Record<string, Listed> = {
  chart: { label: "Charts", open: chartView },
  entity: { under: "chart", open: (status) => entityView(status()) },
  feed: { label: "Feeds", open: feedView },
  discover: { label: "Discover", open: discoverView },
  explain: { label: "Explain", open: explainView },
  review: { label: "Review", open: reviewView },
  models: { label: "Models", open: modelsView },
};
