export { Button, IconButton } from "./Button";
export { copyText, shareLink } from "./clipboard";
export { Dialog } from "./Dialog";
export { Choice, Switch } from "./fields";
export { Icon, type IconName } from "./Icon";
export { Empty, Failure, Loading, Page, useTitle } from "./Page";
